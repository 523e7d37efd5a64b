package finish

func (f *file) minify() []Part { return nil }
