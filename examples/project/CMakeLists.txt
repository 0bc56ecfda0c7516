cmake_minimum_required(VERSION 3.20)
project(calc C)

find_package(dagfold 0.1 REQUIRED)

add_executable(calc main.c)
dagfold_generate(calc INPUT Calc.td OUTPUT calc GRAPH)
