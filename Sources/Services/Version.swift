package let pondVersion: String = "0.1.0"
