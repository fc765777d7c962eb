#include "unit.h"

#include "base/file.h"
#include "cc/include_search.h"

TEST(a_search_list_is_read_from_among_other_output) {
    const char *output = " cc1 -v\nignoring nonexistent directory \"/no\"\n#include \"...\" search starts here:\n /q\n"
                         "#include <...> search starts here:\n /a b\nEnd of search list.\n as -v\n";
    ct_list searched = {0}, absent = {0};
    ASSERT(ct_search_parse(cx, output, &searched, &absent));
    ASSERT_LIST(searched, "/q|/a b");
    ASSERT_LIST(absent, "/no");
    ASSERT(!ct_search_parse(cx, "#include <...> search starts here:\n /cut", &searched, &absent));
}

static ct_search_list ask(const char *script) {
    put_script("cc", expanded(script));
    ct_search_probe probe = {.driver = CT_LIST("./cc"), .env = CT_LIST("CPATH=/callers"), .language = "c"};
    ct_search_start(cx, &probe);
    return ct_search_finish(cx, &probe);
}

TEST(each_directory_is_known_by_how_it_moves) {
    static const ct_search_entry expected[] = {
        {CT_SEARCH_FRONT, "~/front"}, {CT_SEARCH_FIXED, "~/fixed"},   {CT_SEARCH_BUILTIN, "~/usr"},
        {CT_SEARCH_ADDED, "~/added"}, {CT_SEARCH_RELATIVE, "nearby"}, {CT_SEARCH_FRAMEWORK, "~/usr"},
        {CT_SEARCH_ABSENT, "/no"},
    };
    ct_list dirs = CT_LIST("front", "fixed", "usr", "added", "nearby");
    CT_EACH(dir, dirs) {
        ct_dir_make(cx, dir);
    }
    ct_search_list search = ask("echo 'ignoring nonexistent directory \"/no\"'\n"
                                "echo '#include <...> search starts here:'\n"
                                "case $* in\n"
                                "*-nostdinc*) printf ' %s\\n' ~/front ~/fixed . ~/added nearby ;;\n"
                                "*/front*) printf ' %s\\n' ~/fixed . ~/front ~/usr ~/added nearby ;;\n"
                                "*) printf ' %s\\n' $CPATH ~/front ~/fixed . ~/usr ~/added nearby\n"
                                "   echo ' ~/usr (framework directory)' ;;\n"
                                "esac\n"
                                "echo 'End of search list.'");
    ASSERT_INT(search.count, CT_COUNT(expected));
    for (size_t i = 0; i < CT_COUNT(expected); i++) {
        ASSERT_TEXT(search.items[i].path, expanded(expected[i].path));
        ASSERT_INT(search.items[i].kind, expected[i].kind);
    }
}

TEST(a_compiler_that_lists_nothing_is_named) {
    ASSERT_FAILS(ask("echo no licence"), CT_FAILED, "./cc does not list its include folders\n  | no licence");
}
