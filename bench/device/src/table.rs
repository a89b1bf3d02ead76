//! Sums up and prints figures.

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    mean(&values.into_iter().map(f64::ln).collect::<Vec<_>>()).exp()
}

pub fn row(label: &str, cells: impl IntoIterator<Item = impl std::fmt::Display>) {
    let cells: String = cells.into_iter().map(|cell| format!("{cell:>18}")).collect();
    println!("  {label:34}{cells}");
}

/// Ferry's figure comes first. Each other one is followed by Ferry's as a multiple of it.
pub fn comparison(label: &str, figures: &[Option<f64>]) {
    let cell = |(at, figure): (usize, &Option<f64>)| match (figure, figures[0]) {
        (Some(figure), Some(ferry)) if at > 0 => format!("{figure:.1} ({:.3})", ferry / figure),
        (Some(figure), _) => format!("{figure:.1}"),
        (None, _) => "-".into(),
    };
    row(label, figures.iter().enumerate().map(cell));
}
