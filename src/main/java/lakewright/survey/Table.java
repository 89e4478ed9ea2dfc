package lakewright.survey;

import java.util.List;
import lakewright.survey.Tree.Entry;

/**
 * What seems to be one table.
 *
 * @param folder its path in the tree
 * @param stem empty when the table has the folder to itself, and else what its files are named
 *     after
 * @param parts the entries of the folder that belong to it
 * @param strays the names of those that lie in its folder and do not
 */
public record Table(String folder, String stem, List<Entry> parts, List<String> strays) {

  /** The folder that its files have, or should have, to themselves. */
  public String home() {
    return stem.isEmpty() ? folder : folder + stem + "/";
  }

  /** Its only file where it has no folder, for messages and as a sample. */
  public String path() {
    return stem.isEmpty() ? folder : folder + parts.get(0).name();
  }

  /** Whether {@link #path} holds the table and nothing else. */
  public boolean isWhole() {
    return strays.isEmpty() && (stem.isEmpty() || parts.size() == 1);
  }
}
