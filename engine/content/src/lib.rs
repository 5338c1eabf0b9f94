//! Packages, RON content and schemas of Trellis.
