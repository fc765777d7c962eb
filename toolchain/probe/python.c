#include "probe/python.h"

#include <strings.h>

#include "base/env.h"
#include "base/path.h"
#include "base/process.h"
#include "inputs/id.h"
#include "inputs/invocation.h"
#include "inputs/program_digest.h"
#include "model/login.h"
#include "model/names.h"
#include "model/toolchain_file.h"
#include "probe/env_bisect.h"
#include "settings/variables.h"

/* The start-up files of a site may print too, so our lines are marked. */
#define MARK "crosstie:"
#define PLACE_MARK "crosstie-place:"
#define ABI_MARK "crosstie-abi:"
enum { EXECUTABLE, VERSION, HEADERS, VENV_PACKAGES, USER_BASE, ANSWER_COUNT };

/* Python 2 has to get through it too, to be told that it is too old. */
static const char question[] =
    "import os,site,sys,sysconfig as s\n"
    "def say(mark,a):\n"
    " sys.stdout.flush()\n"
    " getattr(sys.stdout,'buffer',sys.stdout).write(b'\\n'+mark+getattr(os,'fsencode',str)(a or '')+b'\\n')\n"
    "base=getattr(sys,'base_prefix',sys.prefix)\n"
    "v=sys.prefix!=base\n"
    "u=site.USER_SITE in sys.path and site.USER_BASE\n"
    "for a in sys.executable,'%d.%d.%d'%sys.version_info[:3],s.get_path('include'),v and s.get_path('purelib'),u:\n"
    " say(b'" MARK "',a)\n"
    "for a in sys.path: say(b'" PLACE_MARK "path=',a)\n"
    "say(b'" PLACE_MARK "prefix=',base)\n"
    "g=s.get_config_var\n"
    "i=getattr(sys,'implementation',None)\n"
    "say(b'" PLACE_MARK "libdir=',g('LIBDIR'))\n"
    "say(b'" ABI_MARK "flags=',getattr(sys,'abiflags',''))\n"
    "say(b'" ABI_MARK "soabi=',g('SOABI'))\n"
    "say(b'" ABI_MARK "cache_tag=',i and i.cache_tag)\n"
    "say(b'" ABI_MARK "implementation=',i and i.name)\n"
    "say(b'" ABI_MARK "platform=',sys.platform)\n"
    "say(b'" ABI_MARK "machine=',os.uname()[4])";

struct reply {
    const char *answers[ANSWER_COUNT];
    ct_list places, abi; /* as NAME=VALUE */
    const char *failure; /* NULL if it answered */
};

static struct reply ask(ct_context *cx, const char *interpreter, ct_list env) {
    ct_process process = {.command = CT_LIST(interpreter, "-B", "-c", question),
                          .env = env,
                          .capture = CT_CAPTURE_APART,
                          .time_limit = CT_PROBE_TIME_LIMIT};
    if (!ct_process_run(cx, &process)) {
        return (struct reply){.failure = ct_process_failure(cx, &process)};
    }
    struct reply reply = {0};
    ct_list lines = ct_list_split(cx, process.output, "\n"), answers = {0};
    CT_EACH(line, lines) {
        ct_list_add_optional(cx, &answers, ct_skip_prefix(line, MARK));
        ct_list_add_optional(cx, &reply.places, ct_skip_prefix(line, PLACE_MARK));
        ct_list_add_optional(cx, &reply.abi, ct_skip_prefix(line, ABI_MARK));
    }
    if (answers.count != ANSWER_COUNT) {
        return (struct reply){.failure = "it does not answer as Python does"};
    }
    memcpy(reply.answers, answers.items, sizeof reply.answers);
    return reply;
}

static const char *choose_interpreter(ct_context *cx, const ct_prober *prober) {
    ct_setting named = ct_prober_setting(cx, prober, CT_TARGET_SCOPE, CT_KEY_PYTHON);
    /* rattler-build sets PYTHON in every recipe, also in one that has no Python. */
    bool is_placeholder = ct_equal(named.origin.text, "PYTHON") && ct_env_get(prober->settings->env, "CONDA_BUILD") &&
                          named.values.count && !ct_prober_which(cx, prober, named.values.items[0]);
    if (named.origin.kind == CT_UNSET || is_placeholder) {
        return ct_prober_which(cx, prober, "python3");
    }
    if (named.values.count && strcasecmp(named.values.items[0], "none") == 0) {
        return NULL;
    }
    if (named.values.count > 1) {
        ct_fail(cx, CT_BAD_INPUT,
                "%s is `%s`\n  it names one program, with no arguments\n"
                "  name an interpreter, or a script that adds the arguments",
                named.origin.text, ct_list_join(cx, named.values, " "));
    }
    return ct_prober_require(cx, prober, named, "Python interpreter").items[0];
}

/* A version manager's shim chooses by the directory and the home that it runs in, which actions lack. */
static const char *behind_shim(ct_context *cx, const ct_prober *prober, const char *interpreter) {
    const char *dir = ct_path_parent(cx, interpreter);
    if (!ct_has_suffix(dir, "/shims")) {
        return interpreter;
    }
    ct_inputs_watch(cx, prober->inputs, ct_path_join(cx, prober->workspace_root, ".python-version"));
    ct_inputs_watch(cx, prober->inputs, CT_CONCAT(cx, dir, "/../version"));
    struct reply reply = ask(cx, interpreter, prober->settings->env);
    return reply.failure ? interpreter : reply.answers[EXECUTABLE];
}

static ct_list choose_env(ct_context *cx, const ct_prober *prober) {
    const ct_settings *settings = prober->settings;
    ct_list env = ct_settings_variables(cx, settings, settings->env, ct_variables_for_python());
    env = ct_env_merge(cx, settings->shell, env);
    ct_list drop = ct_settings_gather(cx, settings, CT_TARGET_SCOPE, CT_KEY_DROP);
    ct_list search_paths = CT_LIST("PYTHONPATH", "LD_LIBRARY_PATH");
    CT_EACH(name, search_paths) {
        ct_env_set_dirs(cx, &env, name, ct_prober_clean_dirs(cx, prober, ct_env_dirs(cx, env, name), drop));
    }
    ct_env_set_dirs(cx, &env, "PATH", ct_lookup_filled_dirs(cx, prober->lookup));
    ct_list_sort(env);
    return env;
}

static const char *cure_for_broken(ct_context *cx, const ct_prober *prober, const char *interpreter, ct_list env) {
    const char *missing = ct_missing_variables(cx, prober->settings->env, CT_LIST(interpreter, "-c", "print(1)"), env);
    if (missing) {
        return ct_format(cx, "it works in your shell, where it has %s: " CT_KEEP_CURE, missing);
    }
    if (ct_env_get(env, "PYTHONHOME")) {
        return "check PYTHONHOME, or name another interpreter with --python or PYTHON";
    }
    return "name another with --python, PYTHON or python.interpreter, or write none";
}

static struct reply require_answers(ct_context *cx, const ct_prober *prober, const char *interpreter, ct_list env) {
    env = ct_env_merge(cx, ct_login_variables(cx, prober->settings->env), env);
    struct reply reply = ask(cx, interpreter, env);
    if (!reply.answers[VERSION]) {
        ct_fail(cx, CT_FAILED, "the Python interpreter %s does not work\n  %s\n  %s", interpreter, reply.failure,
                cure_for_broken(cx, prober, interpreter, env));
    }
    if (!ct_has_prefix(reply.answers[VERSION], "3.")) {
        ct_fail(cx, CT_FAILED,
                "%s is Python %s\n  Bazel's rules need Python 3\n"
                "  name another with --python, PYTHON or python.interpreter",
                interpreter, reply.answers[VERSION]);
    }
    return reply;
}

static const char *one_of(ct_context *cx, const ct_prober *prober, enum ct_key_id key, ct_list allowed,
                          const char *meaning) {
    const char *value = ct_settings_text(cx, prober->settings, CT_TARGET_SCOPE, key);
    if (value && !ct_list_has(allowed, value)) {
        ct_fail(cx, CT_BAD_INPUT, "%s is %s\n  it says %s\n  write %s", ct_keys[key].name, value, meaning,
                ct_list_join(cx, allowed, " or "));
    }
    return value;
}

static void require_headers(ct_context *cx, const ct_found_python *found) {
    if (!found || !found->python.headers) {
        ct_fail(cx, CT_FAILED,
                "python.headers is site, but the site has none\n  %s\n"
                "  install Python's development files, or write project",
                found ? ct_format(cx, "there is no Python.h in %s", found->include_dir)
                      : "no interpreter is configured");
    }
}

/* By its soname, which is what a program will look for. sysconfig names a static one where there are both. */
static const char *find_library(ct_context *cx, ct_inputs *inputs, const ct_found_python *found, const char *libdir) {
    ct_list dirs = {0}, suffixes = CT_LIST(".so.1.0", ".so", ".dylib");
    ct_list_add_optional(cx, &dirs, found->library_dir);
    ct_list_add_optional(cx, &dirs, libdir);
    const char *stem =
        CT_CONCAT(cx, "/libpython", ct_path_with_suffix(cx, found->python.version, ""), found->abi.flags);
    CT_EACH(dir, dirs) {
        CT_EACH(suffix, suffixes) {
            if (ct_inputs_is_file(cx, inputs, CT_CONCAT(cx, dir, stem, suffix))) {
                return CT_CONCAT(cx, dir, stem, suffix);
            }
        }
    }
    return NULL;
}

static const char *value_or_empty(ct_list values, const char *name) {
    const char *value = ct_env_get(values, name);
    return value ? value : "";
}

static ct_python_abi read_abi(ct_context *cx, const char *version, ct_list values) {
    ct_python_abi abi = {.flags = value_or_empty(values, "flags"),
                         .soabi = value_or_empty(values, "soabi"),
                         .cache_tag = value_or_empty(values, "cache_tag"),
                         .implementation = value_or_empty(values, "implementation"),
                         .platform = value_or_empty(values, "platform"),
                         .machine = value_or_empty(values, "machine")};
    abi.name = CT_CONCAT(cx, ct_path_with_suffix(cx, version, ""), strchr(abi.flags, 't') ? "t" : "");
    return abi;
}

static const char *fingerprint(ct_context *cx, const ct_prober *prober, const ct_python *python,
                               const char *executable) {
    const char *shim = ct_installed_file(cx, prober->inputs, prober->home, CT_SHIM_PATH);
    return ct_id_of(cx, CT_CONCAT(cx, ct_program_digest(cx, prober->lookup, python->interpreter),
                                  ct_program_digest(cx, prober->lookup, executable),
                                  ct_inputs_digest(cx, prober->inputs, shim),
                                  ct_installed_text(cx, prober->inputs, prober->home, CT_EMBEDDING_PATH)));
}

static ct_found_python with_places(ct_context *cx, ct_python python, ct_list places) {
    const char *prefix = ct_env_get(places, "prefix");
    ct_found_python found = {.python = python, .library_dir = prefix ? ct_path_join(cx, prefix, "lib") : NULL};
    CT_EACH(place, places) {
        /* Under -c the first is empty: the current directory, which is no part of the site. */
        if (ct_has_prefix(place, "path=/")) {
            ct_list_add(cx, &found.sys_path, ct_pair_value(place));
        }
    }
    return found;
}

static ct_found_python probe(ct_context *cx, const ct_prober *prober, ct_python python) {
    python.interpreter = behind_shim(cx, prober, python.interpreter);
    struct reply reply = require_answers(cx, prober, python.interpreter, python.env);
    const char **answers = reply.answers;
    python.version = answers[VERSION];
    /* `pip install --user` goes by HOME, which a remote worker lacks and tests have their own of. */
    if (*answers[USER_BASE]) {
        ct_env_set(cx, &python.env, "PYTHONUSERBASE", answers[USER_BASE]);
    }
    if (*answers[VENV_PACKAGES]) {
        ct_list_add(cx, &python.venv_packages, answers[VENV_PACKAGES]);
    }
    if (ct_inputs_exists(cx, prober->inputs, ct_path_join(cx, answers[HEADERS], "Python.h"))) {
        python.headers = answers[HEADERS];
    }
    CT_PUSH(cx, &python.files, ct_stamp_file(cx, python.interpreter));
    python.fingerprint = fingerprint(cx, prober, &python, answers[EXECUTABLE]);

    ct_found_python found = with_places(cx, python, reply.places);
    found.abi = read_abi(cx, python.version, reply.abi);
    found.include_dir = answers[HEADERS];
    found.python.library = find_library(cx, prober->inputs, &found, ct_env_get(reply.places, "libdir"));
    found.python.id =
        CT_CONCAT(cx, "py-", ct_id_of(cx, ct_toolchain_text(cx, &(ct_toolchain){.python = found.python})));
    return found;
}

/* The shell's search paths hold packages for its own interpreter's version. */
static ct_python other_python(ct_context *cx, const char *interpreter, ct_list env) {
    ct_python python = {.interpreter = interpreter, .env = env};
    ct_list names = CT_LIST("EBPYTHONPREFIXES", "GUIX_PYTHONPATH", "NIX_PYTHONPATH", "PYTHONHOME", "PYTHONPATH");
    CT_EACH(name, names) {
        ct_env_set(cx, &python.others_env, name, ct_env_get(env, name));
        ct_env_set(cx, &python.env, name, NULL);
    }
    return python;
}

static void add_others(ct_context *cx, const ct_prober *prober, ct_list env, ct_found_pythons *all) {
    ct_setting others = ct_prober_setting(cx, prober, CT_TARGET_SCOPE, CT_KEY_PYTHON_OTHERS);
    if (others.values.count && !all->count) {
        ct_fail(cx, CT_BAD_INPUT,
                "python.others is set, but there is no main interpreter\n"
                "  a target that asks for no version needs one\n  name it in python.interpreter");
    }
    CT_EACH(name, others.values) {
        const char *named = strchr(name, '/') ? ct_prober_absolute(cx, prober, others.origin, name) : name;
        ct_list command =
            ct_prober_require(cx, prober, (ct_setting){CT_LIST(named), others.origin}, "Python interpreter");
        ct_found_python found = probe(cx, prober, other_python(cx, command.items[0], env));
        /* The first of a version has it, so that one list serves whichever interpreter is the main one. */
        bool is_new = true;
        CT_EACH_ITEM(ct_found_python, earlier, *all) {
            is_new &= !ct_equal(earlier->abi.name, found.abi.name);
        }
        if (is_new) {
            CT_PUSH(cx, all, found);
        }
    }
}

ct_found_pythons ct_pythons_probe(ct_context *cx, const ct_prober *prober, bool is_native) {
    ct_found_pythons all = {
        .headers = one_of(cx, prober, CT_KEY_PYTHON_HEADERS, CT_LIST("project", "site"),
                          "whose headers extensions compile against"),
        .fallback = one_of(cx, prober, CT_KEY_PYTHON_FALLBACK, CT_LIST("none", "project", "site"),
                           "whose interpreter runs a target that asks for a version which the site lacks"),
    };
    const char *interpreter = choose_interpreter(cx, prober);
    ct_list env = interpreter ? choose_env(cx, prober) : (ct_list){0};
    if (interpreter) {
        CT_PUSH(cx, &all, probe(cx, prober, (ct_python){.interpreter = interpreter, .env = env}));
    }
    add_others(cx, prober, env, &all);
    if (ct_equal(all.headers, "site")) {
        require_headers(cx, all.items);
    }
    if (!all.headers && !is_native) {
        all.headers = "project";
    }
    if (!all.fallback) {
        all.fallback = "none";
    }
    return all;
}
