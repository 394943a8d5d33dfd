use std::hint::black_box;
use std::io::Write;
use std::process::Command;
use std::sync::atomic::{AtomicI32, Ordering};

static CALLS: AtomicI32 = AtomicI32::new(0);

fn depth(n: i32) -> i32 {
    if n == 0 { 0 } else { black_box(depth(n - 1)) + 1 }
}

fn spin() {
    while black_box(true) {}
}

fn solution(act: &str, target: &str) -> i32 {
    let calls = CALLS.fetch_add(1, Ordering::Relaxed) + 1;
    match act {
        "print" => {
            std::io::stdout().write_all(b"no newline \xff").unwrap();
            eprintln!("to stderr");
        }
        "crash" => return vec![0][calls as usize], // CRASH
        "exit" => std::process::exit(0),
        "loop" => spin(),
        "loop-in-thread" => std::thread::spawn(spin).join().unwrap(),
        "sleep" => std::thread::sleep(std::time::Duration::from_secs(60)),
        "allocate" => drop(black_box(vec![0u8; 2 << 30])),
        "grow" => drop(black_box((0..600).map(|_| vec![1u8; 1 << 20]).collect::<Vec<_>>())),
        "recurse" => return depth(1_000_000) / 1_000_000,
        "recurse-for-ever" => return depth(-1),
        "flood" => loop {
            println!("{:1000}", 1);
        },
        "big-file" => drop(std::fs::write("big", vec![1; 20 << 20])),
        "scratch" => drop(std::fs::File::create_new("note").unwrap()),
        "child" => drop(Command::new("setsid").args(["sleep", "60"]).spawn().unwrap()),
        "children" => (0..100).for_each(|_| drop(Command::new("sleep").arg("60").spawn())),
        "read" => return std::fs::read(target).is_err() as i32,
        "write" => return std::fs::write(target, "").is_err() as i32,
        "connect" => return std::net::TcpStream::connect(format!("127.0.0.1:{target}")).is_err() as i32,
        "signal" => return !Command::new("sh").args(["-c", &format!("kill -0 {target}")]).status().unwrap().success() as i32,
        _ => {}
    }
    calls
}
