extension Color {
    /// At full saturation and brightness. `hue` is in turns from red.
    package init(hue: Double) {
        let sixths: Float = Float(hue - hue.rounded(.down)) * 6
        self.init(
            red: (abs(sixths - 3) - 1).clamped(to: 0...1), green: (2 - abs(sixths - 2)).clamped(to: 0...1),
            blue: (2 - abs(sixths - 4)).clamped(to: 0...1))
    }

    /// With the same saturation and brightness.
    package func turningHue(by turns: Double) -> Color {
        let (low, high): (Float, Float) = (min(red, green, blue), max(red, green, blue))
        let span: Float = high - low
        guard span > 0, turns != 0 else { return self }
        let sixths: Float =
            high == red ? (green - blue) / span : high == green ? 2 + (blue - red) / span : 4 + (red - green) / span
        let pure: Color = Color(hue: Double(sixths) / 6 + turns)
        return Color(red: low + pure.red * span, green: low + pure.green * span, blue: low + pure.blue * span)
    }
}
