//! Tests of both lattices through the public interface.

mod facts;
mod timeline;
