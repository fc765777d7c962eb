#include "unit.h"

#include "settings/plain_flags.h"

TEST(the_flags_of_build_tools_are_plain) {
    ct_list values = items_of(
        "-DCMAKE_AR=/p/bin/ar -DCMAKE_BUILD_TYPE:STRING=Release -DCMAKE_FIND_ROOT_PATH=/a;/b -G Ninja|"
        "-march=nocona -O2 -pipe -isystem /p/include -fdebug-prefix-map=/a=/b -std=f2008|-L/p/lib -lz -Wl,-z,relro -Wl,-rpath,$ORIGIN/../lib|"
        "--buildtype release --prefix=/p -Dlibdir=lib|-C target-cpu=native|-Xmx2g -j4 --verbose");
    CT_EACH(value, values) {
        ASSERT_TEXT(ct_flags_are_plain(cx, value) ? value : NULL, value);
    }
}

TEST(a_word_that_could_be_a_login_is_not) {
    ct_list values = items_of(
        "-u me:word|--user=me:word|--header=X-Api:word|-c https://h.invalid/t/word/c|-pword|-p word|--login word|"
        "-DINDEX=https://h.invalid/word|-H 'X-Auth: word'|-ume:word");
    CT_EACH(value, values) {
        ASSERT_TEXT(ct_flags_are_plain(cx, value) ? value : NULL, NULL);
    }
}
