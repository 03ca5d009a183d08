package dev.patchbay.console.activity;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class CsvTest {
  @Test
  void cellsAreQuotedOnlyWhereTheyMustBe() {
    assertThat(Csv.line(List.of("a-b", "", "1.5", "say \"hi\", twice", "=1+1")))
        .isEqualTo("a-b,,1.5,\"say \"\"hi\"\", twice\",'=1+1\r\n");
  }

  @Property(seed = "1")
  void noCellIsAFormulaWhicheverSeparatorASpreadsheetExpects(
      @ForAll
          @Chars({'=', '+', '-', '@', 'a', ' ', '"', ';', '\t', '\r', '\n'})
          @StringLength(max = 6)
          String text) {
    for (String cell : Csv.line(List.of(text)).split("[;\t\r\n]", -1)) {
      assertThat(cell).doesNotMatch("[\" ]*[=+@-].*");
    }
  }
}
