// dagfold's graph library: an IR that generated selectors work on, and the passes around them.
#ifndef DAGFOLD_GRAPH_H
#define DAGFOLD_GRAPH_H

#include <dagfold/graph/build.h>
#include <dagfold/graph/module.h>
#include <dagfold/graph/node.h>
#include <dagfold/graph/passes.h>
#include <dagfold/graph/session.h>
#include <dagfold/graph/visitor.h>

#endif
