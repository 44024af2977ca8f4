/** An id that the database counted out. Eighteen digits always fit a bigint. */
export const SERIAL_ID = /^[1-9]\d{0,17}$/;

/** `CHOSEN_ID` in words. */
export const CHOSEN_ID_FORM = '1 to 64 letters, digits, "-" or "_"';
