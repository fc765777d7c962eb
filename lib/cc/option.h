/* What we know about the options of gcc and clang. */
#ifndef CT_CC_OPTION_H
#define CT_CC_OPTION_H

#include "base/list.h"

/* How an option takes its value, and which step it concerns. */
enum ct_option_trait {
    CT_JOINED = 1,   /* the value may follow in the same argument */
    CT_SEPARATE = 2, /* the value may be the next argument */
    CT_TAKES_PATH = 4,
    CT_PREPROCESSES = 8,  /* matters only to the preprocessor */
    CT_MOVES_SEARCH = 16, /* may change the compiler's list of include directories in a way only it knows */
    CT_DEPENDENCIES = 32, /* asks for a depfile, or shapes it */
    CT_LINKS = 64,        /* matters only to the linker */
};

/* The order of these means nothing: args.h names the groups. */
enum ct_meaning {
    CT_OTHER,
    CT_QUOTE_DIR,         /* -iquote */
    CT_ANGLE_DIR,         /* -I */
    CT_SYSTEM_DIR,        /* -isystem */
    CT_AFTER_DIR,         /* -idirafter */
    CT_OTHER_INCLUDE_DIR, /* one whose place we leave to the compiler to work out */
    CT_FRAMEWORK_DIR,
    CT_LIBRARY_DIR,
    CT_LIBRARY,
    CT_LINKER_ARGS,
    CT_INPUT,
    CT_OUTPUT,
    CT_LANGUAGE,
    CT_NO_LINK, /* stops the driver before the link */
    CT_DEPFILE,
    CT_PREFIX_MAP,
    CT_TOOL_DIR,
    CT_DIRECTIVE, /* see model/names.h */
    CT_GPU,       /* of the protocol that TensorFlow's rules speak */
};

typedef struct {
    const char *name;
    unsigned traits;
    enum ct_meaning meaning;
} ct_option;

extern const ct_option ct_options[]; /* sorted by name */
extern const size_t ct_option_count;

/* The longest match, or a row with no name. */
const ct_option *ct_option_find(const char *arg);
/* Whether the next argument is the value of this one. */
bool ct_option_awaits_value(const char *arg);

#endif
