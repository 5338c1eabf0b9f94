//! The world, content, scripting and timeline of Trellis.
