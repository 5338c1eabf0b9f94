//! The designer's tools of Trellis.
