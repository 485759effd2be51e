#include "tests/support/support.h"

/* Three lines in 11 bytes, so that marks fall inside characters and between "\r" and "\n". */
static const char PIECE[] = "a\xc3\xa9z\r\nb\rcd\n";
enum { PIECE_BYTES = sizeof PIECE - 1, PIECES = 1000, LENGTH = PIECES * PIECE_BYTES };

static char *long_text(void) {
  char *text = collected_plain(LENGTH + 1, 1);
  for (int i = 0; i < LENGTH; i++) text[i] = PIECE[i % PIECE_BYTES];
  return text;
}

TEST(places_have_their_lines_and_columns_throughout_a_file) {
  const Source *source = source_create("long", long_text(), LENGTH);
  for (int i = 0; i < PIECES; i++) {
    Place z = {source, i * PIECE_BYTES + 3, 1};
    Place d = {source, i * PIECE_BYTES + 9, 1};
    assert_int_equal(place_line(z), 3 * i + 1);
    assert_int_equal(place_column(z), 3);
    assert_int_equal(place_line(d), 3 * i + 3);
    assert_int_equal(place_column(d), 2);
  }
  assert_int_equal(place_line((Place){source, LENGTH, 0}), 3 * PIECES + 1);
}

/* Else a line for each of n tests would take n * n steps. Text that is wiped shows if it is read.
 */
TEST(a_line_is_found_without_reading_the_file_from_its_start) {
  char *text = long_text();
  const Source *source = source_create("long", text, LENGTH);
  memset(text, ' ', LENGTH - 1000);
  assert_int_equal(place_line((Place){source, LENGTH - 1, 1}), 3 * PIECES);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(places_have_their_lines_and_columns_throughout_a_file),
      cmocka_unit_test(a_line_is_found_without_reading_the_file_from_its_start),
  };
  return RUN_TESTS(tests);
}
