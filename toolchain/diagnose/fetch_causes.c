#include "diagnose/fetch_causes.h"

#define USE_A_BUNDLE                                                                                                   \
    "run `crosstie fetch DIR TARGETS` on a machine with a network,\n"                                                  \
    "  and build with `crosstie --bundle DIR bazel ...`."

static const ct_cause DOWNLOADS_OFF = {
    .summary = "the build needs a repository, and downloads are off",
    .reason = "A bundle, `absent: auto` or one of Bazel's flags turns them off, and nothing here has this repository.",
    .cure = "With the flags of this build, " USE_A_BUNDLE " Leave out any --nofetch.",
};
static const ct_cause NO_REGISTRY = {
    .summary = "Bazel cannot reach the registry of its modules",
    .reason = "It asks there for each bazel_dep, and for its own, before it reads any BUILD file.",
    .cure = "Behind a proxy, set https_proxy. Offline, " USE_A_BUNDLE,
};
static const ct_cause NO_NETWORK = {
    .summary = "a repository's server cannot be reached",
    .reason = "The project downloads it during the build, by Bazel or by a program such as git or pip.",
    .cure = "Behind a proxy, set https_proxy. Offline, " USE_A_BUNDLE
            " `crosstie repos TARGETS` lists what is installed already.",
};
static const ct_cause ACTION_DOWNLOADS = {
    .summary = "an action of the build cannot reach a server",
    .reason = "It downloads by itself, so no bundle or repository cache can serve it. Bazel drops your proxy.",
    .cure = "Behind a proxy, pass --action_env=https_proxy --host_action_env=https_proxy.\n"
            "  Offline, patch the rule to take that file as an input.",
};
static const ct_cause NO_BAZEL = {
    .summary = "Bazelisk cannot download Bazel",
    .reason = "It fetches the version that .bazelversion names.",
    .cure = "Install that version, and set USE_BAZEL_VERSION to the program's absolute path.",
};
static const ct_cause CERTIFICATE = {
    .summary = "a server's certificate is not trusted",
    .reason = "A proxy signs with your site's own authority, which Bazel's Java does not know; or it has expired.",
    .cure =
        "Name a store with that authority: --host_jvm_args=-Djavax.net.ssl.trustStore=FILE before `build`, or for\n"
        "  git and pip GIT_SSL_CAINFO and PIP_CERT. If it has expired, check the clock, and tell the server's owner.",
};
static const ct_cause CHECKSUM = {
    .summary = "a download is not the file that the project pins",
    .reason = "The server has made the archive anew, a proxy sent a page of its own, or the pin is wrong.",
    .cure =
        "Get the pinned file from a mirror, and pass its folder as --distdir. Change the pin only if you trust the file.",
};
static const ct_cause REFUSED = {
    .summary = "a server refuses a download",
    .reason = "It wants a login, or a proxy or a limit on requests blocks it.",
    .cure = "Put the login in ~/.netrc, or for ssh load your key. If it is blocked, " USE_A_BUNDLE,
};
static const ct_cause GONE = {
    .summary = "the server does not have what the project asks for",
    .reason = "The file, tag or commit has moved or was removed, or its name is wrong.",
    .cure = "Correct the address or version where the repository is declared. Or get its sources elsewhere, and name\n"
            "  their folder under repositories.sources in crosstie.yaml, for `crosstie bazel ...`.",
};
static const ct_cause NO_WHEEL = {
    .summary = "pip finds no package that fits",
    .reason = "Its index is out of reach, or has none of that version for this Python and machine.",
    .cure = "Use the Python version that the project's lock file is for. Or install the packages, add python to\n"
            "  repositories.site in crosstie.yaml, and build with `crosstie bazel ...`.",
};
static const ct_cause UNDECLARED = {
    .summary = "a label names a repository that is not declared",
    .reason =
        "Bazel 8 reads WORKSPACE only on request, 9 never, and a module sees only the repositories that it names.",
    .cure = "Use the Bazel in .bazelversion, or on Bazel 8 pass --enable_workspace if WORKSPACE declares it.\n"
            "  Otherwise add its bazel_dep or use_repo to MODULE.bazel, or its rule to WORKSPACE.",
};
static const ct_cause BAD_PATCH = {
    .summary = "a patch does not fit its repository",
    .reason = "The sources are another version than the patch is for, or are patched already.",
    .cure = "Use the version that the project pins, unpatched. If you changed the pin, make the patch anew.",
};
static const ct_cause PLAIN_HTTP = {
    .summary = "a download has neither https nor a hash",
    .reason = "Bazel refuses such an address, also one that a mirror's rewrite made.",
    .cure = "Add sha256 where the repository is declared, or use an https address.",
};
static const ct_cause NO_FOLDER = {
    .summary = "a repository's folder does not exist",
    .reason = "A local_repository or an override names it. A git submodule is empty until it is checked out.",
    .cure = "Correct the path, or run `git submodule update --init`.",
};

/* No action is about a repository, and a failed one may have printed anything. */
#define FETCH_RULE(the_cause, how_certain, ...)                                                                        \
    {                                                                                                                  \
        .cause = &(the_cause), .certainty = (how_certain), .in_action = CT_SIGNS(__VA_ARGS__),                         \
        .unless = CT_SIGNS(CT_SIGN_ACTION)                                                                             \
    }

const ct_rule ct_fetch_rules[] = {
    {.cause = &NO_BAZEL, .certainty = CT_CERTAIN, .in_action = CT_SIGNS(CT_SIGN_NO_BAZEL)},
    FETCH_RULE(DOWNLOADS_OFF, CT_CERTAIN, CT_SIGN_DOWNLOADS_OFF),
    FETCH_RULE(CHECKSUM, CT_CERTAIN, CT_SIGN_WRONG_CHECKSUM),
    FETCH_RULE(CERTIFICATE, CT_CERTAIN, CT_SIGN_BAD_CERTIFICATE),
    FETCH_RULE(REFUSED, CT_CERTAIN, CT_SIGN_REFUSED),
    FETCH_RULE(NO_REGISTRY, CT_CERTAIN, CT_SIGN_REGISTRY_ERROR),
    FETCH_RULE(NO_NETWORK, CT_CERTAIN, CT_SIGN_NO_HOST),
    FETCH_RULE(NO_NETWORK, CT_CERTAIN, CT_SIGN_UNREACHABLE),
    FETCH_RULE(NO_NETWORK, CT_CERTAIN, CT_SIGN_PIP_RETRIES, CT_SIGN_NO_WHEEL),
    FETCH_RULE(GONE, CT_CERTAIN, CT_SIGN_GONE),
    FETCH_RULE(NO_WHEEL, CT_LIKELY, CT_SIGN_NO_WHEEL),
    FETCH_RULE(UNDECLARED, CT_LIKELY, CT_SIGN_UNDECLARED_REPOSITORY),
    FETCH_RULE(BAD_PATCH, CT_CERTAIN, CT_SIGN_BAD_PATCH),
    FETCH_RULE(PLAIN_HTTP, CT_CERTAIN, CT_SIGN_PLAIN_HTTP),
    FETCH_RULE(NO_FOLDER, CT_CERTAIN, CT_SIGN_NO_FOLDER),
    {.cause = &ACTION_DOWNLOADS, .certainty = CT_LIKELY, .in_action = CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_NO_HOST)},
    {.cause = &ACTION_DOWNLOADS,
     .certainty = CT_LIKELY,
     .in_action = CT_SIGNS(CT_SIGN_ACTION, CT_SIGN_PIP_RETRIES, CT_SIGN_NO_WHEEL)},
};
const size_t ct_fetch_rule_count = CT_COUNT(ct_fetch_rules);
