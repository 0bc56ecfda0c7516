// RUN: --null-backend
#ifdef A
def a;
#else
def b;
