package dev.patchbay.protocol;

import io.netty.buffer.ByteBuf;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object whose members have been located. Changing one splices: the copy shares the bytes of
 * all the others, and nothing is moved until it is written out.
 */
public final class Fields extends Json {
  public static final Fields EMPTY = new Fields(new Member[0], null);

  private final Member[] members;
  private final @Nullable Slice unchanged;

  Fields(Member[] members, @Nullable Slice unchanged) {
    this.members = members;
    this.unchanged = unchanged;
  }

  public static Fields of(String name, Json value) {
    return EMPTY.with(name, value);
  }

  public static Fields of(String name, String value) {
    return EMPTY.with(name, value);
  }

  public static Fields of(Map<String, ? extends Json> members) {
    return new Fields(
        members.entrySet().stream()
            .map(member -> Member.of(member.getKey(), member.getValue()))
            .toArray(Member[]::new),
        null);
  }

  public static Fields ofText(Map<String, String> members) {
    return new Fields(
        members.entrySet().stream()
            .map(member -> Member.of(member.getKey(), Json.of(member.getValue())))
            .toArray(Member[]::new),
        null);
  }

  /** The member's value; the last one where a name repeats, as most parsers have it. */
  public @Nullable Json get(String name) {
    for (int i = members.length - 1; i >= 0; i--) {
      if (members[i].name.equals(name)) {
        return members[i].value;
      }
    }
    return null;
  }

  public boolean has(String name) {
    return get(name) != null;
  }

  public boolean isTrue(String name) {
    return Literal.TRUE.equals(get(name));
  }

  public @Nullable String text(String name) {
    Json value = get(name);
    return value == null ? null : value.text();
  }

  public long integer(String name, long otherwise) {
    Json value = get(name);
    return value == null ? otherwise : value.integer(otherwise);
  }

  public Fields fields(String name) {
    Json value = get(name);
    return value == null ? EMPTY : value.fields();
  }

  @Override
  public Fields fields() {
    return this;
  }

  public List<Json> elements(String name) {
    Json value = get(name);
    return value == null ? List.of() : value.elements();
  }

  public boolean isEmpty() {
    return members.length == 0;
  }

  public void forEach(BiConsumer<String, Json> action) {
    for (Member member : members) {
      action.accept(member.name, member.value);
    }
  }

  /** Replaces the member's value where it stands, or adds the member at the end. */
  public Fields with(String name, Json value) {
    if (!has(name)) {
      Member[] longer = Arrays.copyOf(members, members.length + 1);
      longer[members.length] = Member.of(name, value);
      return new Fields(longer, null);
    }
    Member[] changed = members.clone();
    for (int i = 0; i < changed.length; i++) {
      if (changed[i].name.equals(name)) {
        changed[i] = changed[i].withValue(value);
      }
    }
    return new Fields(changed, null);
  }

  public Fields with(String name, String value) {
    return with(name, Json.of(value));
  }

  public Fields with(String name, long value) {
    return with(name, Json.of(value));
  }

  public Fields with(String name, boolean value) {
    return with(name, value ? Literal.TRUE : Literal.FALSE);
  }

  /** Adds those members of {@code defaults} whose names are missing here. */
  public Fields withDefaults(Fields defaults) {
    Member[] merged = Arrays.copyOf(members, members.length + defaults.members.length);
    int count = members.length;
    for (Member member : defaults.members) {
      if (!has(member.name)) {
        merged[count++] = member;
      }
    }
    return keep(merged, count);
  }

  public Fields without(String name) {
    return has(name) ? without(List.of(name)) : this;
  }

  public Fields without(List<String> names) {
    Member[] kept = new Member[members.length];
    int count = 0;
    for (Member member : members) {
      if (!names.contains(member.name)) {
        kept[count++] = member;
      }
    }
    return keep(kept, count);
  }

  private Fields keep(Member[] candidates, int count) {
    return count == members.length ? this : new Fields(Arrays.copyOf(candidates, count), null);
  }

  /** The first of {@code names} that occurs twice. Case is ignored, since Go's parser does so. */
  public @Nullable String firstRepeated(List<String> names) {
    if (members.length < 2) {
      return null;
    }
    for (String name : names) {
      int seen = 0;
      for (Member member : members) {
        if (name.equalsIgnoreCase(member.name) && ++seen == 2) {
          return name;
        }
      }
    }
    return null;
  }

  @Override
  public boolean isObject() {
    return true;
  }

  @Override
  public int size() {
    if (unchanged != null) {
      return unchanged.size();
    }
    int size = 1 + Math.max(1, members.length);
    for (Member member : members) {
      size += member.size();
    }
    return size;
  }

  @Override
  public void writeTo(ByteBuf out) {
    if (unchanged != null) {
      unchanged.writeTo(out);
      return;
    }
    out.writeByte('{');
    for (int i = 0; i < members.length; i++) {
      if (i > 0) {
        out.writeByte(',');
      }
      members[i].writeTo(out);
    }
    out.writeByte('}');
  }
}
