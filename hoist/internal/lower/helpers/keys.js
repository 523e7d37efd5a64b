/**
 * Lists the keys of a for…in loop that yields. One that is deleted before its turn is skipped.
 * @param {any} object
 */
function __keys(object) {
  /** @type {string[]} */
  var keys = [];
  for (var key in object) keys.push(key);
  var i = 0, cursor = {
    key: "",
    step: function () {
      while (i < keys.length) if ((cursor.key = keys[i++]) in Object(object)) return true;
      return false;
    }
  };
  return cursor;
}
