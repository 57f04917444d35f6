/* The character set of the terminal, as the locale's variables name it. */
#ifndef SYS_CHARSET_H
#define SYS_CHARSET_H

/* Takes on only that of the locale, so that a decimal point stays a point. Without a locale, or
 * with one that is not UTF-8, output stays ASCII. */
void charset_adopt(void);

#endif
