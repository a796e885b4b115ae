//! TeX's colours as CSS.

use math_core::MathDisplay;

use super::converter::TYPESETTER;

/// Names that CSS has in lower case. LaTeX spells them so, and has them only with xcolor's `svgnames`.
const CSS_NAMES: &str = "Aqua Beige Chocolate Coral Crimson DarkBlue DarkCyan DarkGreen DarkGrey DarkMagenta \
    DarkOrange DarkRed DarkViolet DodgerBlue FireBrick ForestGreen Fuchsia Gold Goldenrod Grey Indigo Ivory Khaki \
    Lavender LightBlue LightCyan LightGreen LightGrey LightPink LightYellow Maroon Navy OrangeRed Orchid Plum \
    RoyalBlue Salmon SeaGreen Silver SkyBlue SteelBlue Tan Tomato Turquoise Wheat";

fn css_name(colour: &str) -> Option<&'static str> {
    CSS_NAMES.split(' ').find(|name| name.to_lowercase() == colour)
}

/// The three or six digits of `#0af` or `00aaff`.
fn hex_digits(colour: &str) -> Option<&str> {
    let digits = colour.strip_prefix('#').unwrap_or(colour);
    ([3, 6].contains(&digits.len()) && digits.chars().all(|c| c.is_ascii_hexdigit())).then_some(digits)
}

/// The arguments that name a colour to xcolor, as `[HTML]{00AAFF}`.
pub(super) fn latex_colour(model: &str, colour: &str) -> String {
    match hex_digits(colour).map(str::to_uppercase) {
        Some(digits) if digits.len() == 6 => format!("[HTML]{{{digits}}}"),
        Some(digits) => format!("[HTML]{{{}}}", digits.chars().flat_map(|c| [c, c]).collect::<String>()),
        None if !model.is_empty() => format!("[{model}]{{{colour}}}"),
        None => {
            let parts: Vec<&str> = colour.split('!').map(|part| css_name(part).unwrap_or(part)).collect();
            format!("{{{}}}", parts.join("!"))
        }
    }
}

/// `model` is the `rgb` of `\color[rgb]{1,0,0}`, and is empty for a name.
pub(super) fn css_colour(model: &str, colour: &str) -> Option<String> {
    if let Some(digits) = hex_digits(colour) {
        return Some(format!("#{digits}"));
    }
    if css_name(colour).is_some() {
        return Some(colour.to_owned());
    }
    if model == "gray" {
        return css_colour("rgb", &format!("{colour},{colour},{colour}"));
    }
    if let Some((first, rest)) = colour.split_once('!') {
        // `red!30` is 30% red, and the rest is white unless another colour follows.
        let (share, second) = rest.split_once('!').unwrap_or((rest, "white"));
        let share = share.parse::<u8>().ok().filter(|&share| share <= 100 && !second.contains('!'))?;
        let [first, second] = [first, second].map(|part| css_colour("", part));
        return Some(format!("color-mix(in srgb,{} {share}%,{})", first?, second?));
    }
    // The typesetter has the tables of names.
    let model = if model.is_empty() { String::new() } else { format!("[{model}]") };
    let sample = TYPESETTER.convert_with_local_state(&format!("\\color{model}{{{colour}}}x"), MathDisplay::Inline);
    let mathml = sample.ok()?.mathml;
    Some(mathml.split_once("style=\"color:")?.1.get(..7)?.to_owned())
}

/// Pure blue cannot be read on a dark page, so the commonest inks are the theme's where it has them.
pub(super) fn themed(name: &str, colour: String) -> String {
    match name {
        "blue" => format!("var(--left,{colour})"),
        "red" => format!("var(--right,{colour})"),
        "green" => format!("var(--good,{colour})"),
        "black" => format!("var(--text,{colour})"),
        _ => colour,
    }
}
