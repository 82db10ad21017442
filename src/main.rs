fn main() {
    let a: Vec<String> = std::env::args().collect();
    match bcshift::rt(&std::fs::read(&a[2]).unwrap(), a[4].parse().unwrap()) {
        Ok(b) => std::fs::write(&a[6], b).unwrap(),
        Err(e) => {
            eprintln!("{e}");
            std::process::exit(1)
        }
    }
}
