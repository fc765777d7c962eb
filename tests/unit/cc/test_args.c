#include "unit.h"

#include "base/quote.h"
#include "cc/args.h"

static ct_args parsed(const char *line) {
    ct_args args = {0};
    ct_args_parse(cx, &args, ct_split_shell(cx, line, ""), NULL);
    return args;
}

static ct_list values(const char *line, enum ct_meaning meaning) {
    ct_list found = {0};
    ct_args args = parsed(line);
    CT_EACH_ARG(arg, args) {
        if (ct_arg_is(arg, meaning)) {
            ct_list_add(cx, &found, arg->value);
        }
    }
    return found;
}

static ct_list respelled(const char *line) {
    ct_list texts = {0};
    ct_args args = parsed(line);
    CT_EACH_ARG(arg, args) {
        ct_arg_spell(cx, &texts, arg);
    }
    return texts;
}

TEST(a_directory_is_found_in_every_spelling) {
    put("inner", "-I 'h h'");
    put("outer", "-Ig\r\n@inner\r\n");
    const char *line =
        "-Ia -I b --include-directory=c -Wp,-Id,-I,e -Xpreprocessor -I -Xpreprocessor f @outer -Xclang -I -Xclang i";
    ASSERT_LIST(values(line, CT_ANGLE_DIR), "a|b|c|d|e|f|g|h h|i");
    ASSERT_LIST(parsed(line).response_files, "outer|inner");
}

TEST(a_directory_under_the_sysroot_is_left_to_the_compiler) {
    ASSERT_LIST(values("-I=/a -isystem $SYSROOT/b -I- -Ic", CT_OTHER_INCLUDE_DIR), "=/a|$SYSROOT/b");
}

TEST(a_value_is_not_an_input) {
    ASSERT_LIST(values("-o a.c -MF b.c -include c.c -Xlinker @loader_path -Xclang d.c -x c e.c -", CT_INPUT), "e.c|-");
    ASSERT_LIST(values("-Wp,-MD,a.d -MD b.c", CT_DEPFILE), "a.d");
    ASSERT_FAILS(parsed("a.c -o"), CT_FAILED, "-o has no value");
    ASSERT_FAILS(parsed("a.c -Xclang"), CT_FAILED, "-Xclang has no value");
    ASSERT_FAILS(ct_args_parse(cx, &(ct_args){0}, CT_LIST("-Wp,-I"), "CFLAGS"), CT_BAD_INPUT, "last in CFLAGS");
}

TEST(an_argument_is_passed_on_the_way_it_came) {
    ASSERT_LIST(respelled("-o a -Wp,-DA,-I,b -Xclang=-I -Xclang c"), "-o|a|-Wp,-DA,-I,b|-Xclang|-I|-Xclang|c");
    ASSERT_LIST(respelled("-Wp,-UA -Wp,-DA"), "-Wp,-UA|-Wp,-DA");
    ASSERT_LIST(respelled("-Xpreprocessor -DA=1,2"), "-Xpreprocessor|-DA=1,2");
}

TEST(bad_response_files_are_refused) {
    put("a", "@b");
    put("b", "@./a");
    ASSERT_FAILS(parsed("@a"), CT_FAILED, "includes itself");
    ASSERT_FAILS(parsed("@absent"), CT_FAILED, "cannot read the response file absent");
}

TEST(old_bazels_param_files_have_no_quotes) {
    put("a.params", "-DA=\"b c\"\nd.o\n");
    ASSERT_LIST(ct_args_read_plain_params(cx, CT_LIST("@a.params", "@other")), "-DA=\"b c\"|d.o|@other");
}

TEST(a_joined_x_is_a_language_only_if_it_names_one) {
    ct_args args = {0};
    ct_args_parse(cx, &args, CT_LIST("-xc++", "-xHost", "-xnone", "-x", "new", "-xCORE-AVX2"), NULL);
    ASSERT_INT(args.count, 5);
    ASSERT(ct_arg_is(&args.items[0], CT_LANGUAGE) && ct_arg_is(&args.items[2], CT_LANGUAGE));
    ASSERT(ct_arg_is(&args.items[1], CT_OTHER) && ct_arg_is(&args.items[4], CT_OTHER));
    ASSERT_TEXT(ct_args_last(args, CT_LANGUAGE), "new");
}
