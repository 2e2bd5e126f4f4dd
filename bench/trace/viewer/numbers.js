// The distances and priorities of the page, sorted and without repeats. A step names one by its place.
// Each is shown with the digits that set it apart from all the others, by the rule in ../numbers.c.

const formatCount = new Intl.NumberFormat("en").format;
const SAFE_DIGITS = 15; // that any double keeps

class Numbers {
  constructor(sorted) {
    this.sorted = sorted;
  }

  rounded(place, leastDigits) {
    const { [place - 1]: below = -Infinity, [place]: number, [place + 1]: above = Infinity } = this.sorted;
    if (!Number.isFinite(number)) return number > 0 ? "\u221e" : "-\u221e";
    if (Number.isInteger(number)) return String(number);
    const gap = Math.min(1, number - below, above - number);
    const digits = Math.floor(Math.log10(Math.abs(number))) - Math.floor(Math.log10(0.999 * gap)) + 1;
    if (digits > SAFE_DIGITS) return String(number);
    const text = number.toPrecision(Math.max(digits, leastDigits));
    // Zeros at the end are kept only where they show that the number was rounded.
    return Number(text) === number ? String(number) : text;
  }

  // For a sentence or a table.
  long(place) {
    return this.rounded(place, 6);
  }

  // For the inside of a node.
  short(place) {
    return this.rounded(place, 3);
  }
}
