package fake

import (
	"bytes"
	"errors"
	"os"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"txagent/ps"
	"txagent/store/msg"
)

// operate carries out a job.
func (f *Fake) operate(job ps.Job) (jsontext.Value, *ps.Fault) {
	s := f.study
	if job.Load != s.load {
		return nil, &ps.Fault{Code: ps.FaultReloaded}
	}
	switch job.Op {
	case ps.OpRead:
		return call(s.read, job.Args)
	case ps.OpAssembly:
		return call(s.assembly, job.Args)
	case ps.OpApply:
		// Growing a long batch step by step would take several times its memory.
		room := make([]ps.Edit, 0, bytes.Count(job.Args, []byte(`"field":`)))
		return callWith(s.apply, job.Args, ps.Batch{Edits: room})
	case ps.OpSelect:
		return call(s.selectObjects, job.Args)
	case ps.OpDistance:
		return call(s.distance, job.Args)
	case ps.OpSaveCopy:
		return call(s.saveCopy, job.Args)
	case ps.OpRobots:
		return call(s.robots, job.Args)
	case ps.OpToolFrames:
		return call(s.toolFrames, job.Args)
	case ps.OpSolve:
		return call(s.solve, job.Args)
	case ps.OpCollisionSets:
		return call(s.collisionSets, job.Args)
	case ps.OpCollide:
		return call(s.collide, job.Args)
	case ps.OpComponents:
		if s.noKinematics {
			return nil, unsupported(textFakeLacksOperation.With("op", job.Op))
		}
		return call(s.components, job.Args)
	case ps.OpMeshes:
		if s.noMeshes {
			return nil, unsupported(textFakeLacksOperation.With("op", job.Op))
		}
		return call(s.meshes, job.Args)
	case ps.OpTrials:
		return call(s.trials, job.Args)
	case ps.OpDetail:
		return call(s.detail, job.Args)
	case ps.OpMotions:
		return call(s.motions, job.Args)
	case ps.OpPlayer:
		return call(f.drive, job.Args)
	case ps.OpCapture:
		return call(s.capture, job.Args)
	case ps.OpLogic:
		return call(s.logic, job.Args)
	case ps.OpCatiaTree:
		return call(s.catiaTree, job.Args)
	case ps.OpCatiaPart:
		return call(s.catiaPart, job.Args)
	case ps.OpCatiaPoints:
		return call(s.catiaPoints, job.Args)
	default:
		return nil, unsupported(textFakeLacksOperation.With("op", job.Op))
	}
}

func call[Args, Result any](operation func(Args) (Result, *ps.Fault), encoded jsontext.Value) (jsontext.Value, *ps.Fault) {
	var args Args
	return callWith(operation, encoded, args)
}

func callWith[Args, Result any](operation func(Args) (Result, *ps.Fault), encoded jsontext.Value, args Args) (jsontext.Value, *ps.Fault) {
	if err := json.Unmarshal(encoded, &args); err != nil {
		return nil, failed(err)
	}
	result, fault := operation(args)
	if fault != nil {
		return nil, fault
	}
	answer, err := encode(result)
	if err != nil {
		return nil, failed(err)
	}
	return answer, nil
}

// encode lets its buffer double. Marshal's grows by quarters, and so allocates a long answer six times over.
func encode(value any) ([]byte, error) {
	var buffer bytes.Buffer
	err := json.MarshalWrite(&buffer, value)
	return buffer.Bytes(), err
}

func failed(err error) *ps.Fault {
	if err == nil {
		return nil
	}
	return &ps.Fault{Code: ps.FaultFailed, Detail: err.Error()}
}

func unsupported(why *msg.Message) *ps.Fault {
	return &ps.Fault{Code: ps.FaultUnsupported, Detail: why.Error()}
}

func (s *study) selectObjects(wanted ps.Objects) (selected ps.Objects, fault *ps.Fault) {
	nodes, fault := s.findAll(wanted.IDs)
	if fault != nil {
		return selected, fault
	}
	s.setSelection(nodes)
	return ps.Objects{IDs: references(s.selection)}, nil
}

func (s *study) saveCopy(target ps.Copy) (struct{}, *ps.Fault) {
	data, err := s.snapshot().Encode()
	if err == nil {
		err = writeNew(target.Path, data)
	}
	return struct{}{}, failed(err)
}

// writeNew never replaces a file, and leaves no half of one.
func writeNew(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
