//! The `yose` command.

fn main() {
    yose::run()
}
