package api

import (
	"context"
	"errors"
	"strings"

	"github.com/taquin/taquin/internal/app/task"
	"github.com/taquin/taquin/internal/play/game"
	"github.com/taquin/taquin/internal/resource/budget"
	"github.com/taquin/taquin/search"
)

// HTTP's statuses. Package net/http would be a large part of the WebAssembly build.
const (
	statusNotJSON     = 400
	statusTooLarge    = 413
	statusBadInput    = 422
	statusBusy        = 429
	statusBug         = 500
	statusUnavailable = 503
)

// FieldError is a fault in one field of a request.
type FieldError struct {
	Field string
	Err   error
}

func (e *FieldError) Error() string { return e.Field + ": " + e.Err.Error() }
func (e *FieldError) Unwrap() error { return e.Err }

// Problem says why a request got no answer.
type Problem struct {
	// Status is HTTP's, on any transport.
	Status int `json:"status"`
	// Message is the cause, in the command line's words, and Field the field at fault, if one is.
	Message string `json:"message"`
	Field   string `json:"field,omitempty"`
	// Detail has both in one line.
	Detail string `json:"detail"`

	bug error
}

// Bug returns the panic that failed the request, or nil. It is for the host's log, not for the client.
func (p *Problem) Bug() error { return p.bug }

// Temporary reports whether the same request may succeed later.
func (p *Problem) Temporary() bool { return p.Status == statusBusy || p.Status == statusUnavailable }

// NewProblem gives an error its status, and returns nil for none. What is not a limit is the request's fault.
func NewProblem(err error) *Problem {
	if err == nil {
		return nil
	}
	if errors.As(err, new(*budget.Panic)) {
		const text = "internal error: a bug in taquin failed this request, and the log has a report"
		return &Problem{Status: statusBug, Message: text, Detail: text, bug: err}
	}
	p := &Problem{Status: statusBadInput, Detail: strings.TrimPrefix(err.Error(), game.ErrRules.Error()+": ")}
	switch {
	case errors.Is(err, errNotJSON):
		p.Status = statusNotJSON
	case errors.Is(err, errTooLarge):
		p.Status = statusTooLarge
	case errors.Is(err, errBusy), errors.Is(err, errFull):
		p.Status = statusBusy
	case errors.Is(err, context.DeadlineExceeded):
		p.Status, p.Detail = statusUnavailable, "the time ran out before the answer"
	case errors.As(err, new(*task.UndecidedError)), errors.Is(err, search.ErrMemory):
		p.Status = statusUnavailable
	case errors.Is(err, context.Canceled):
		p.Status, p.Detail = statusUnavailable, "the server is stopping"
	}
	p.Message = p.Detail
	if fault, ok := errors.AsType[*FieldError](err); ok {
		p.Field, p.Message = fault.Field, fault.Err.Error()
	}
	return p
}
