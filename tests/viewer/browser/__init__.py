"""The page in headless Chromium. This is a package so that its tests share one browser."""
