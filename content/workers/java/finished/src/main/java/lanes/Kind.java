package lanes;

import java.util.Locale;

public enum Kind {
  URGENT,
  BULK;

  /** Mail that does not say that it is urgent is bulk mail. */
  static Kind labelled(String label) {
    return URGENT.toString().equals(label) ? URGENT : BULK;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
