/* A toolchain's file as release 0.1.0 writes it, with no compiler behind it. */
#ifndef UNIT_MODEL_SAMPLE_H
#define UNIT_MODEL_SAMPLE_H

#define SAMPLE_COMPILERS(role)                                                                                         \
    role ":\n"                                                                                                         \
         "  triple: x86_64-linux-gnu\n"                                                                                \
         "  id: cc-" role "\n"                                                                                         \
         "  role: " role "\n"                                                                                          \
         "  cc: {command: [/" role "/gcc], kind: gcc, flags: [-O1], search: [builtin=/a=b], traits: [prefix-map]}\n"   \
         "  cxx: {command: [/" role "/clang++], kind: clang, files: [123=/absent/clang]}\n"                            \
         "  binutils_named: true\n"                                                                                    \
         "  origins: [cflags=CFLAGS, cuda.compiler=cuda.compiler in crosstie.yaml]\n"                                  \
         "  fingerprint: f\n"
#define SAMPLE_PYTHON "python: {id: py-1, interpreter: /python, version: 3.11.2}\n"
#define SAMPLE_TOOLCHAIN "format: 1\n" SAMPLE_COMPILERS("target") SAMPLE_COMPILERS("exec") SAMPLE_PYTHON

#endif
