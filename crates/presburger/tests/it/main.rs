//! The public API against enumeration, on seeded random inputs.

mod budget;
mod functions;
mod maps;
mod model;
mod optima;
mod sets;
mod spaces;
mod text;
