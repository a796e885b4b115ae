//! Every test that drives yose from outside, in one program so that it links once.

mod cases;
mod commands;
mod docs;
mod essays;
mod figures;
mod first_essay;
mod limits;
mod naive;
mod properties;
mod site;
mod support;
mod trees;
