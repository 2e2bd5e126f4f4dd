#include "testing.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/escape.h"
#include "support/files.h"
#include "support/parse.h"
#include "support/random.h"

static void assert_written(void (*write_text)(FILE *, const char *), const char *text, const char *expected) {
    char buffer[200] = "";
    FILE *out = fmemopen(buffer, sizeof buffer, "w");
    write_text(out, text);
    fclose(out);
    assert_string_equal(buffer, expected);
}

static void text_stays_text(void **state) {
    (void)state;
    assert_written(write_markup_text, "<b a='1'>\"&\x1b\xff\xc3\xa9",
                   "&lt;b a=&#39;1&#39;&gt;&quot;&amp;\uFFFD\uFFFD\u00e9");
    assert_written(write_csv_field, "=SUM(A1,\"x\")", "\"'=SUM(A1,\"\"x\"\")\"");
    assert_written(write_csv_field, " @me", "' @me");
    assert_written(write_csv_field, "-1+1", "'-1+1");
    assert_written(write_csv_field, "-1.5", "-1.5");
    assert_written(write_markdown_text, "a|*b*\n<c>", "a\\|\\*b\\* \\<c\\>");
    char *quoted = shell_quote("it's $HOME");
    assert_string_equal(quoted, "'it'\\''s $HOME'");
    free(quoted);
}

static void assert_printable(const char *bytes, const char *expected) {
    char *printable = text_printable(bytes, strlen(bytes));
    assert_string_equal(printable, expected);
    free(printable);
}

static void only_valid_printable_utf8_is_kept(void **state) {
    (void)state;
    assert_printable("a\t\u00a0\u8ff7\U0001F9ED\n", "a\t\u00a0\u8ff7\U0001F9ED\n");
    assert_printable("\xc2\x9b", "\uFFFD\uFFFD");           /* a control character */
    assert_printable("\xc0\xaf", "\uFFFD\uFFFD");           /* an overlong slash */
    assert_printable("\xed\xa0\x80", "\uFFFD\uFFFD\uFFFD"); /* a surrogate */
    assert_printable("\xef\xbf\xbe", "\uFFFD\uFFFD\uFFFD"); /* barred from XML */
    assert_printable("\xe8\xbf", "\uFFFD\uFFFD");           /* cut short */
}

static void values_are_read_whole_or_refused(void **state) {
    (void)state;
    gb_cell cell;
    double number;
    size_t bytes;
    uint64_t seed;
    int32_t rows, cols;
    assert_true(parse_cell("-3, 4", &cell, NULL) && cell.row == -3 && cell.col == 4);
    assert_true(parse_size("32X128", &rows, &cols, NULL) && rows == 32 && cols == 128);
    assert_true(parse_seconds("1.5m", &number, NULL) && number == 90);
    assert_true(parse_bytes("2G", &bytes, NULL) && bytes == UINT64_C(2) << 30);
    assert_false(parse_cell("3,4,5", &cell, NULL) || parse_cell("3", &cell, NULL) ||
                 parse_cell("4294967296,0", &cell, NULL));
    assert_false(parse_size("0x10", &rows, &cols, NULL) || parse_size("70000", &rows, &cols, NULL));
    assert_false(parse_number("nan", 0, 1, &number, NULL) || parse_number("0x1", 0, 1, &number, NULL));
    assert_false(parse_seed("-1", &seed, NULL) || parse_seed("18446744073709551616", &seed, NULL));
}

static void numbers_are_labelled_for_people(void **state) {
    (void)state;
    assert_string_equal(label_duration(999.6).text, "1.00 µs");
    assert_string_equal(label_bytes(3.5 * 1024 * 1024).text, "3.50 MiB");
    assert_string_equal(label_count(1048576).text, "1,048,576");
    assert_string_equal(label_exact(0.1 + 0.2).text, "0.30000000000000004");
}

static void the_random_stream_is_splitmix64(void **state) {
    (void)state;
    rng source = {0};
    assert_int_equal(rng_next(&source), UINT64_C(0xE220A8397B1DCDAF));
    assert_int_equal(rng_next(&source), UINT64_C(0x6E789E6AA1B965F4));
}

static void assert_holds(const char *path, const char *expected) {
    char *content;
    assert_true(file_read(path, &content, NULL, NULL));
    assert_string_equal(content, expected);
    free(content);
}

static void a_file_is_replaced_only_by_a_complete_one(void **state) {
    (void)state;
    char *folder = folder_create_temporary(NULL), *path = path_join(folder, "kept"),
         *link = path_join(folder, "link");
    assert_true(file_write(path, "old", 3, NULL));
    output file;
    assert_true(output_open(&file, path, NULL));
    fputs("half", file.stream);
    fflush(file.stream);
    assert_holds(path, "old");
    output_discard(&file);

    assert_int_equal(symlink(path, link), 0);
    assert_true(file_write(link, "new", 3, NULL));
    assert_holds(path, "new");
    text_list names = {0};
    assert_true(folder_list(folder, &names, NULL));
    assert_int_equal(names.count, 2);

    gb_error error;
    assert_false(file_write("/dev/full", "x", 1, &error));
    assert_non_null(strstr(error.message, "No space"));
    folder_remove(folder);
    assert_false(path_exists(folder));
    text_list_free(&names);
    free(link);
    free(path);
    free(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(only_valid_printable_utf8_is_kept),
        cmocka_unit_test(values_are_read_whole_or_refused),
        cmocka_unit_test(numbers_are_labelled_for_people),
        cmocka_unit_test(the_random_stream_is_splitmix64),
        cmocka_unit_test(a_file_is_replaced_only_by_a_complete_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
