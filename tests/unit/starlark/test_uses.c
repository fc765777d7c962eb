#include "starlark/uses.h"
#include "unit.h"

static unsigned uses_in(const char *text, bool is_bzl) {
    ct_map found = ct_uses_read(
        cx, CT_CONCAT(cx, "load('@a//:d.bzl', 'X', 'other')\nload('//:own.bzl', 'own_macro')\n", text), is_bzl);
    unsigned uses = 0;
    CT_EACH_ITEM(ct_occurrence, occurrence, *(ct_occurrences *)ct_map_get(&found, "X")) {
        uses |= occurrence->uses;
    }
    return uses;
}

TEST(whatever_computes_with_a_symbol_uses_its_value) {
    ct_list texts = CT_LIST("a = 1 if X else 2", "a = [b for b in X]", "a = [b for b in c if X()]",
                            "f(cmd = 'a %s' % X)", "f(cmd = '{}'.format(X))", "a = len(X)", "a = X[0]", "a = b[X]",
                            "a = not X", "a = X == 1", "a = 1 != X", "a = X().b", "a = X and b", "own_macro(fast = X)",
                            "a = X\nb = 1 if a else 2", "a = [X]\nb = str(a)", "genrule(outs = [X])", "a = dict(b = X)",
                            "a = {'k': X}['k']", "f(**X)", "a = [1] + [X] if b else []\nprint(a)");
    CT_EACH(text, texts) {
        if (!(uses_in(text, false) & CT_USED_AS_VALUE)) {
            FAIL("no value in: %s", text);
        }
    }
    ASSERT(uses_in("def f():\n    if X:\n        pass", true) & CT_USED_AS_VALUE);
    ASSERT(uses_in("ALL = X + ['a']", true) & CT_USED_AS_VALUE);
    ASSERT(uses_in("def f(a = X):\n    return a or 1", true) & CT_USED_AS_VALUE);
}

TEST(a_symbol_is_followed_into_the_argument_of_a_rule) {
    ASSERT_INT(uses_in("X(srcs = ['a'])\n[X(a) for a in b]", false), CT_USED_AS_STATEMENT);
    ASSERT_INT(uses_in("own_macro(deps = ['a'] + X + select({'b': X}))", false), CT_USED_AS_LABELS);
    ASSERT_INT(uses_in("a = [X('p')]\na.append(X('q'))\nf(deps = a if b else [])", false), CT_USED_AS_LABEL);
    ASSERT_INT(uses_in("genrule(cmd = X)\nown_macro(copts = X)", false), CT_USED_AS_ATTRIBUTE);
    ASSERT_INT(uses_in("other(anything = X)", false), 0);
    ASSERT_INT(uses_in("again = X\ndef f():\n    maybe(X, name = 'a')", true), CT_PASSED_ON);
    ASSERT_INT(uses_in("r = rule(attrs = {'a': attr.label(aspects = [X])})", true), CT_USED_AS_ASPECT);
}
