#ifndef GUARDED
#define GUARDED
def Guarded;
#endif
