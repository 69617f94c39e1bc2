//! Exit statuses, and what goes to which stream.

use serde_json::Value;

use crate::support::{Folder, bystander, flag, number};

#[test]
fn the_shipped_data_is_embedded_and_sound() {
    assert!(Folder::empty().stdout("check").starts_with("No faults"));
}

#[test]
fn bad_usage_is_status_two() {
    for arguments in ["fight", "simulate", "simulate crossing --seed minus", "bench --soldiers 0"] {
        assert_eq!(Folder::empty().run(arguments).status.code(), Some(2), "{arguments}");
    }
}

#[test]
fn other_failures_are_status_one_and_say_why() {
    for (arguments, cause) in [
        ("simulate crosing", "did you mean `crossing`?"),
        ("simulate lost.ron", "cannot read lost.ron"),
        ("check --data nowhere", "cannot read nowhere"),
        ("simulate crossing --events no/such/folder.jsonl", "cannot write no/such/folder.jsonl"),
    ] {
        let error = Folder::empty().failure(arguments);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_battle_that_runs_out_of_time_has_no_winner() {
    let folder = Folder::new();
    let result = folder.fight(2.5, &[flag("a", "post", (-50.0, 0.0), "")], &[bystander()]).result;
    assert!(result["winner"].is_null());
    assert_eq!(
        (&result["ended"], number(&result["seconds"]), number(&result["ticks"])),
        (&"time_limit".into(), 2.5, 50.0)
    );
    assert!(folder.stdout("simulate test").starts_with("Time ran out at 2.5 s"));
}

#[test]
fn without_a_window_the_ai_commands_the_player_and_picks_what_it_can_hurt() {
    let folder = Folder::new();
    folder.unit("ghost", r#"extends: "post", armour: 100"#).unit("straw", r#"extends: "post", health: 1"#);
    let (red, near, far) = (
        flag("a", "swordsmen", (-30.0, 0.0), ""),
        flag("ghost", "ghost", (0.0, -25.0), ""),
        flag("straw", "straw", (20.0, 25.0), ""),
    );
    let armies = format!(
        r#"[(name: "Red", commander: Player, flags: [{red}]), (name: "Blue", commander: Scripted, flags: [{near}, {far}])]"#
    );
    let fought = folder
        .data(
            "assets/scenarios",
            "test",
            &format!(r#"battlefield: "plain", rules: "bare", time_limit: 60, armies: {armies}"#),
        )
        .simulate("test");
    assert_eq!(fought.attacks_by("a")[0]["to"], "straw");
    assert_eq!(fought.living("straw"), 0.0);
}

#[test]
fn bench_fights_a_real_battle_of_the_size_asked_for() {
    let timing: Value =
        serde_json::from_str(&Folder::empty().stdout("bench --soldiers 1050 --threads 2 --json")).unwrap();
    assert_eq!([&timing["soldiers"], &timing["threads"], &timing["ticks"]].map(number), [1050.0, 2.0, 400.0]);
    assert!(number(&timing["fighting_share"]) >= 0.5);
    assert!(
        number(&timing["ns_per_soldier_tick"]) > 0.0
            && number(&timing["tick_ms_median"]) <= number(&timing["tick_ms_max"])
    );
}

/// The commands that a help page lists.
fn commands_in(help: &str) -> Vec<String> {
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help").map(String::from).collect()
}

#[test]
fn every_command_has_help_with_an_example_and_is_completed() {
    let folder = Folder::empty();
    let (mut commands, completions) = (commands_in(&folder.stdout("--help")), folder.stdout("completions bash"));
    assert!(
        commands.len() >= 13 && commands.iter().all(|command| completions.contains(&format!("flagfall,{command})")))
    );
    while let Some(command) = commands.pop() {
        let help = folder.stdout(&format!("{command} --help"));
        assert!(help.contains(&format!("Example: flagfall {command}")), "{help}");
        commands.extend(commands_in(&help).iter().map(|inner| format!("{command} {inner}")));
    }
    assert!(
        ["zsh", "fish", "powershell"]
            .iter()
            .all(|shell| folder.stdout(&format!("completions {shell}")).contains("equal-cost"))
    );
}

#[test]
fn a_closed_pipe_is_no_panic_and_hides_no_failure() {
    let folder = Folder::new();
    folder.file("lost/units/bad.ron", "(");
    for arguments in [
        "--help",
        "completions zsh",
        "simulate crossing",
        "explain foot gun",
        "check",
        "campaign --auto",
        "simulate lost",
        "check --json --data lost",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = folder.command(arguments).stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(status.code(), Some(i32::from(arguments.ends_with("lost"))), "{arguments}");
    }
}

#[test]
fn colour_is_for_a_terminal_and_yields_to_no_color() {
    let folder = Folder::new();
    let is_coloured = |variables: &[&str]| {
        let mut check = folder.unit("bad", "soldiers: 0").command("check");
        check.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").envs(variables.iter().map(|name| (name, "1")));
        check.output().unwrap().stderr.contains(&0x1b)
    };
    assert_eq!([&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(is_coloured), [false, true, false]);
}

#[test]
fn commands_that_need_no_data_still_take_the_option() {
    let folder = Folder::new();
    for arguments in ["completions bash", "export shipped", "new mod mine"] {
        assert!(!folder.stdout(&format!("{arguments} --data .")).is_empty());
    }
}

#[test]
fn simulate_tells_of_a_slip_that_is_only_a_warning() {
    let folder = Folder::new();
    folder.unit("odd", r#"extends: "foot", modifiers: [(stat: DamageDealt, percent: 50, against: "Infantri")]"#);
    let output = folder.run("simulate crossing --until 1");
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("Infantri"));
}
