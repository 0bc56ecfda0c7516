#!/bin/sh
# Compiles, assembles, links and runs a Mini program, under qemu if it is for another machine.
# usage: run.sh MINI x86-64|rv64|aarch64 PROGRAM.mini [OPTION...]
# Exits with 77 if a tool is missing.
set -eu

if [ $# -lt 3 ]; then
  echo "usage: $0 MINI x86-64|rv64|aarch64 PROGRAM.mini [OPTION...]" >&2
  exit 2
fi
mini=$1 machine=$2 program=$3
shift 3

case $machine in
x86-64) cpu=x86_64 arch=generic64 && set -- --machine=x86-64 "$@" ;;
rv64) cpu=riscv64 arch=rv64im_zba && set -- --machine=rv64 "$@" ;;
aarch64) cpu=aarch64 arch=armv8-a+cssc ;; # MINI is the compiler in ../aarch64
*) echo "$0: no machine is called $machine" >&2 && exit 2 ;;
esac
tools=$cpu-linux-gnu- runner=qemu-$cpu
if [ "$(uname -sm)" = "Linux $cpu" ]; then
  tools='' runner=env
fi
for tool in "${tools}as" "${tools}ld" "$runner"; do
  command -v "$tool" >/dev/null || { echo "skipped: $tool is not installed" >&2 && exit 77; }
done

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$mini" "$@" "$program" >"$work/program.s"
"${tools}as" --fatal-warnings -march="$arch" -o "$work/program.o" \
  "$(dirname "$0")/machines/$machine.s" "$work/program.s"
"${tools}ld" -o "$work/program" "$work/program.o"
"$runner" "$work/program"
