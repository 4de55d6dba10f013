use crate::table::*;

/// The odds that are shown must be those with which battles then fall.
#[test]
fn odds_agree_with_the_dice() {
    const BATTLES: u64 = 1500;
    let arranged = |seed| {
        let mut table = Table::new(Season::Winter, 1942).seeded(seed);
        table
            .put(
                "Smolensk",
                Control::Axis,
                &[Kind::Panzer, Kind::Panzer, Kind::Regular, Kind::Reduced],
            )
            .put("Kiev", Control::Axis, &[]);
        table
            .put("Belarus", Control::Axis, &[Kind::Regular])
            .hold("Typhoon", Place::InPlay)
            .head(OKW, "Bock", "Smolensk");
        table
            .put("Moscow", Control::Disputed(Bloc::Soviet), &[Kind::Regular])
            .start(11)
            .choose(OKW, Choice::Area(area("Moscow")));
        table
    };
    let (table, choice) =
        (arranged(0), Choice::Attack { area: area("Moscow"), from: area("Smolensk") });
    let odds = table
        .war
        .now
        .odds(&table.setup, area("Moscow"), Some(area("Smolensk")), Some(general("Bock")))
        .unwrap();
    assert_eq!(
        odds.axis_dice,
        [Colour::Grey, Colour::Grey, Colour::White, Colour::White, Colour::Yellow, Colour::White]
    );

    let mut table = table;
    let before = table.war.clone();
    let wins = (0..BATTLES).filter(|&seed| {
        (table.war, table.seed) = (before.clone(), adjutant_engine::Seed::practice(seed));
        let said = &table.choose(OPERATIONS, choice).said;
        let battle = said.iter().position(|line| line.contains("The Axis attacked")).unwrap();
        said[battle + 1] == "Grey's Prestige went from 5 to 6."
    });
    let share = wins.count() as f64 / BATTLES as f64;
    assert!(
        (0.2..0.8).contains(&odds.win) && (share - odds.win).abs() < 0.04,
        "{share} against {}",
        odds.win
    );
}
