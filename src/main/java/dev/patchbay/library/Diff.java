package dev.patchbay.library;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.Change;
import com.github.difflib.algorithm.DiffAlgorithmListener;
import com.github.difflib.patch.DeltaType;
import com.github.difflib.patch.Patch;
import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Fields;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;

/** The lines by which two texts differ. */
record Diff(List<String> before, Patch<String> patch) {
  /** Finding the shortest diff takes time that grows with the square of its length. */
  private static final int MAX_EDITS = 2000;

  private static final int CONTEXT_LINES = 2;
  private static final int LONGEST_EXCERPT = 1000;

  static Diff between(String old, String next) {
    List<String> before = old.lines().toList();
    List<String> after = next.lines().toList();
    try {
      return new Diff(before, DiffUtils.diff(before, after, new Budget()));
    } catch (CancellationException e) {
      return new Diff(before, Patch.generate(before, after, List.of(oneBlock(before, after))));
    }
  }

  /** All that lies between the lines that both start with and those that both end with. */
  private static Change oneBlock(List<String> before, List<String> after) {
    int start = 0;
    int oldEnd = before.size();
    int newEnd = after.size();
    while (start < Math.min(oldEnd, newEnd) && before.get(start).equals(after.get(start))) {
      start++;
    }
    while (start < Math.min(oldEnd, newEnd)
        && before.get(oldEnd - 1).equals(after.get(newEnd - 1))) {
      oldEnd--;
      newEnd--;
    }
    return new Change(DeltaType.CHANGE, start, oldEnd, start, newEnd);
  }

  List<String> unified(String oldName, String newName) {
    return UnifiedDiffUtils.generateUnifiedDiff(oldName, newName, before, patch, CONTEXT_LINES);
  }

  /** The counts, and the start of the unified form. */
  Fields summary() {
    String hunks =
        unified("", "").stream().skip(2).limit(LONGEST_EXCERPT).collect(Collectors.joining("\n"));
    return counts(
            patch.getDeltas().stream().mapToLong(delta -> delta.getTarget().size()).sum(),
            patch.getDeltas().stream().mapToLong(delta -> delta.getSource().size()).sum())
        .with("diff", Texts.shorten(hunks, LONGEST_EXCERPT));
  }

  static Fields counts(long additions, long deletions) {
    return Fields.EMPTY
        .with("additions", additions)
        .with("deletions", deletions)
        .with("changes", additions + deletions);
  }

  private static final class Budget implements DiffAlgorithmListener {
    @Override
    public void diffStart() {}

    @Override
    public void diffStep(int edits, int most) {
      if (edits > MAX_EDITS) {
        throw new CancellationException();
      }
    }

    @Override
    public void diffEnd() {}
  }
}
