package lakewright.render;

import freemarker.log.Logger;
import freemarker.template.Configuration;
import freemarker.template.SimpleObjectWrapper;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lays out text. A template loops and prints; its values arrive quoted. SQL is laid out through
 * {@link SqlDialect}.
 */
public final class Template {
  private static final Configuration FREEMARKER = configure();

  private final String name;

  // Templates see only maps, lists and plain values, and can call no Java method.
  private final Json.Members values = Json.start();

  private Template(String name) {
    this.name = name;
  }

  /** The one in {@code templates/<name>.ftl}. */
  public static Template named(String name) {
    return new Template(name);
  }

  /** Starts FreeMarker and parses templates ahead of their use, which another core can do. */
  public static void prepare(String... names) {
    try {
      for (String name : names) {
        FREEMARKER.getTemplate(name + ".ftl");
      }
    } catch (IOException bug) {
      throw new UncheckedIOException(bug);
    }
  }

  /** An empty Optional leaves the value undefined. */
  public Template with(String key, @Nullable Object value) {
    values.with(key, value);
    return this;
  }

  Template withAll(Map<String, Object> more) {
    more.forEach(values::with);
    return this;
  }

  public String render() {
    StringWriter text = new StringWriter();
    render(text);
    return text.toString();
  }

  void render(StringWriter text) {
    try {
      FREEMARKER.getTemplate(name + ".ftl").process(values.end(), text);
    } catch (IOException | TemplateException bug) {
      throw new IllegalStateException("template " + name + " failed", bug);
    }
  }

  private static Configuration configure() {
    System.setProperty(Logger.SYSTEM_PROPERTY_NAME_LOGGER_LIBRARY, Logger.LIBRARY_NAME_NONE);
    Configuration configuration = new Configuration(Configuration.VERSION_2_3_34);
    configuration.setObjectWrapper(new SimpleObjectWrapper(Configuration.VERSION_2_3_34));
    configuration.setClassForTemplateLoading(Template.class, "/templates");
    configuration.setInterpolationSyntax(Configuration.SQUARE_BRACKET_INTERPOLATION_SYNTAX);
    configuration.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
    configuration.setLogTemplateExceptions(false);
    configuration.setDefaultEncoding("UTF-8");
    configuration.setLocale(Locale.ROOT);
    configuration.setLocalizedLookup(false);
    configuration.setNumberFormat("c");
    configuration.setTemplateUpdateDelayMilliseconds(Long.MAX_VALUE);
    return configuration;
  }
}
