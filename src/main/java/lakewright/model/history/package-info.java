/** What each deployed object was and how it has changed. Migrations are rendered from this. */
@NullMarked
package lakewright.model.history;

import org.jspecify.annotations.NullMarked;
