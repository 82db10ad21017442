//! The `bcshift` command.

fn main() -> std::process::ExitCode {
    bcshift::cli::run(std::env::args_os()).into()
}
