/** Forms made from JSON Schemas, and the JSON that a filled-in form stands for. */
@NullMarked
package dev.patchbay.console.form;

import org.jspecify.annotations.NullMarked;
