//! Exact integer sets, relations and quasi-affine functions.
