//! Drawing, sound, input and the window of Trellis.
