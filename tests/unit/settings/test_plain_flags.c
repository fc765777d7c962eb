#include "unit.h"

#include "settings/plain_flags.h"

TEST(the_flags_of_build_tools_are_plain) {
    ct_list values = items_of(
        "-DCMAKE_AR=/p/bin/ar -DCMAKE_BUILD_TYPE:STRING=Release -DCMAKE_FIND_ROOT_PATH=/a;/b -G Ninja|"
        "-march=nocona -O2 -pipe -isystem /p/include -fdebug-prefix-map=/a=/b -std=f2008|-L/p/lib -lz -Wl,-z,relro -Wl,-rpath,$ORIGIN/../lib|"
        "--buildtype release --prefix=/p -Dlibdir=lib|-C target-cpu=native|-DTEXT='a $b'|-Xmx2g -j4 --verbose");
    CT_EACH(value, values) {
        ASSERT_TEXT(ct_flags_are_plain(cx, "CMAKE_ARGS", value) ? value : NULL, value);
    }
}

TEST(a_word_that_could_be_a_login_is_not) {
    ct_list values = items_of(
        "-u me:word|--user=me:word|--header=X-Api:word|-c https://h.invalid/t/word/c|-pword|-p word|--login word|"
        "-DINDEX=https://h.invalid/word|-H 'X-Auth: word'|-ume:word");
    CT_EACH(value, values) {
        ASSERT_TEXT(ct_flags_are_plain(cx, "CMAKE_ARGS", value) ? value : NULL, NULL);
    }
}

TEST(an_unknown_programs_option_may_have_only_a_path_or_a_common_word) {
    ASSERT(ct_flags_are_plain(cx, "JAVA_OPTS",
                              "-Dfile.encoding=UTF-8 -Djava.awt.headless=true -Duser.home=/home/me -Xmx2g"));
    ASSERT(!ct_flags_are_plain(cx, "JAVA_OPTS", "--dbpass=Madeup7"));
    ASSERT(!ct_flags_are_plain(cx, "CMAKE_ARGS", "-DODBC=Server=db;Uid=bob;Pwd=Madeup4"));
    ASSERT(!ct_flags_are_plain(cx, "CMAKE_ARGS", "-DLICENCE=a1b2c3d4e5f6g7h8i9j0k1l2"));
}
