//! Every test that drives yose from outside, in one program so that it links once.

mod browser;
mod cases;
mod commands;
mod cooling;
mod diff;
mod docs;
mod essays;
mod export;
mod figures;
mod first_essay;
mod formats;
mod limits;
mod lock;
mod naive;
mod naive_play;
mod properties;
mod reading;
mod real_files;
mod rules;
mod safety;
mod serve;
mod site;
mod support;
mod trees;
mod writing;
