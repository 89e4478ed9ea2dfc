package lakewright.drafting;

import java.util.Map;
import lakewright.render.Json;

/**
 * One line under a draft's columns or partitions.
 *
 * @param keys what stands between the braces
 * @param review what its reviewer should decide, or empty
 */
record Setting(String name, String keys, String review) {
  Map<String, Object> forTemplate() {
    return Json.object("name", Yaml.scalar(name), "settings", keys, "review", Yaml.comment(review));
  }
}
