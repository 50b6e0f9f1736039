package ps

// EditPin connects signals to the edit's Pin on a resource. A value has the pin's name,
// or none while there is no such pin, which is then created; and its signals. PS cannot
// disconnect, so After only adds to Before, and it cannot be written back.
const EditPin Property = "pin"

var _ = define(EditPin, kind{final: always, show: showItems})
