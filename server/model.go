package server

import "txagent/agent/llm"

type modelSettings struct {
	llm.View
	Pictures bool `json:"pictures" jsonschema:"whether the model can be shown pictures"`
}

func (d *Daemon) showModel(x *exchange) error {
	model, err := d.models.Current()
	return x.ok(modelSettings{d.models.View(), err == nil && model.SeesPictures()}, nil)
}

func (d *Daemon) saveModel(x *exchange) error {
	var update llm.Update
	if err := x.decode(&update); err != nil {
		return err
	}
	if err := d.models.Save(update); err != nil {
		return err
	}
	return d.showModel(x)
}

type modelList struct {
	Models []string `json:"models"`
}

func (d *Daemon) availableModels(x *exchange) error {
	names, err := d.models.Available(x.Context())
	return x.ok(modelList{names}, err)
}

func (d *Daemon) testModel(x *exchange) error {
	model, err := d.models.Current()
	if err == nil {
		err = model.Test(x.Context())
	}
	if err != nil {
		return err
	}
	return d.showModel(x)
}
