// What both stand-ins share: a table of the bodies that originals.c writes, and its entry point.
#include "test/code/trial.h"

const Trial *trial;
TrialResult (*bodies[1 << 14])();

extern "C" TrialResult run_trial(const Trial *given, unsigned hook, bool) {
  trial = given;
  return bodies[hook]();
}

#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define AT_START(expression) static const bool JOIN(started, __COUNTER__) = (expression);
#define BODY(number, type, parameters, result)                                                     \
  static type body##number parameters;                                                             \
  AT_START(bodies[number] = [] { return result; })                                                 \
  static type body##number parameters
#define TRANSFORM(number) BODY(number, Made, (SDNode * N), body##number(subject()).result)
