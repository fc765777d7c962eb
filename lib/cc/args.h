/* A compiler's command line, one entry for each option with its value, or input. */
#ifndef CT_CC_ARGS_H
#define CT_CC_ARGS_H

#include "cc/option.h"

/* A response file of this name is our own and holds only objects, so it stays one input. */
#define CT_OBJECT_LIST "crosstie-objects"
/* So is one that is only open, and named in /proc with this needless dot. */
#define CT_OPEN_OBJECT_LIST "/fd/./"

enum ct_passed_via { CT_DIRECT, CT_VIA_PREPROCESSOR, CT_VIA_CLANG, CT_VIA_COUNT };

typedef struct {
    const ct_option *option;
    const char *text;              /* as it was given, without a separate value */
    const char *value;             /* of an option that has one, or an input's name */
    const char *origin;            /* the setting that gave it; NULL for the call's own */
    bool separate;                 /* the value was an argument of its own */
    bool follows_comma;            /* it was not the first in its -Wp, */
    enum ct_passed_via passed_via; /* -Wp, -Xpreprocessor and -Xclang are taken off, and put back by ct_arg_spell */
} ct_arg;

typedef struct {
    ct_arg *items;
    size_t count, capacity;
    ct_list response_files; /* all that were read, nested ones too */
} ct_args;

#define CT_EACH_ARG(name, args) CT_EACH_ITEM(ct_arg, name, args)

/* Parses `texts` onto the end of `args`, reading response files. */
void ct_args_parse(ct_context *cx, ct_args *args, ct_list texts, const char *origin);
/* Replaces each @FILE.params with its lines. Bazel 4 and 5 write them without quotes. */
ct_list ct_args_read_plain_params(ct_context *cx, ct_list texts);
void ct_args_add(ct_context *cx, ct_args *args, ct_arg arg);
bool ct_args_have(ct_args args, const char *text);
/* Whether `arg`, one of `args`, is an -arch after the first. clang compiles for several, but preprocesses for one. */
bool ct_args_is_further_arch(ct_args args, const ct_arg *arg);
/* The value of the last argument with that meaning. */
const char *ct_args_last(ct_args args, enum ct_meaning meaning);

/* Adds the argument, or arguments, that give `arg` to a compiler. */
void ct_arg_spell(ct_context *cx, ct_list *texts, const ct_arg *arg);
/* The option of `arg` with another value. */
ct_arg ct_arg_with_value(ct_context *cx, const ct_arg *arg, const char *value);
static inline bool ct_arg_is(const ct_arg *arg, enum ct_meaning meaning) { return arg->option->meaning == meaning; }
static inline bool ct_arg_has(const ct_arg *arg, unsigned traits) { return arg->option->traits & traits; }
/* One of the four kinds that we put in order ourselves. */
static inline bool ct_arg_is_include_dir(const ct_arg *arg) {
    return ct_arg_is(arg, CT_QUOTE_DIR) || ct_arg_is(arg, CT_ANGLE_DIR) || ct_arg_is(arg, CT_SYSTEM_DIR) ||
           ct_arg_is(arg, CT_AFTER_DIR);
}
/* It says what to compile, or how far. */
static inline bool ct_arg_selects_work(const ct_arg *arg) {
    return ct_arg_is(arg, CT_INPUT) || ct_arg_is(arg, CT_LANGUAGE) || ct_arg_is(arg, CT_NO_LINK);
}
bool ct_arg_is_forced_include(const ct_arg *arg); /* -include, -imacros and their other spellings */

#endif
