package lakewright.catalog.lake;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Finds a folder that shares a key with another. In their URLs, "?" is any one character. */
public final class FolderIndex<T> {
  private static final char ANY = '?';

  private final Map<Character, FolderIndex<T>> next = new TreeMap<>();

  /** The first whose URL starts with the characters that lead here. */
  private Optional<T> first = Optional.empty();

  private Optional<T> endingHere = Optional.empty();

  public void add(String url, T folder) {
    FolderIndex<T> node = this;
    for (int i = 0; i < url.length(); i++) {
      char character = url.charAt(i);
      node = node.next.computeIfAbsent(character, unused -> new FolderIndex<>());
      node.first = node.first.or(() -> Optional.of(folder));
    }
    node.endingHere = Optional.of(folder);
  }

  public Optional<T> overlapping(String url) {
    List<FolderIndex<T>> reached = List.of(this);
    for (int i = 0; i < url.length(); i++) {
      char character = url.charAt(i);
      List<FolderIndex<T>> further = new ArrayList<>();
      for (FolderIndex<T> node : reached) {
        if (node.endingHere.isPresent()) {
          return node.endingHere;
        }
        node.next.forEach(
            (edge, child) -> {
              if (character == ANY || edge == ANY || edge == character) {
                further.add(child);
              }
            });
      }
      reached = further;
    }
    return reached.stream().findFirst().flatMap(node -> node.first);
  }
}
