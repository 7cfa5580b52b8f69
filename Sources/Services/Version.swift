package let pondVersion: String = "0.2.0"
