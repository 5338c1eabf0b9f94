--!strict
--- Sound, for screens. A name is an id of the content kinds `sounds` or `music`, or the path of a recording
--- under a package's `audio/`, without its ending. With no sound device, all of this is silent.

export type Module = {
	--- Plays an effect. `pitch` is a factor, and `pan` runs from -1 to 1. A crowd of one sound is thinned out.
	play: (name: string, options: { volume: number?, pitch: number?, pan: number? }?) -> (),
	--- Fades to a looping piece, or to silence. Asking for the piece that is playing changes nothing. With `resume`, it
	--- goes on from where it was last left.
	music: (name: string?, options: { resume: boolean? }?) -> (),
	--- Sets a bus's volume, from 0 to 1.
	volume: (bus: "master" | "music" | "effects", volume: number) -> (),
}

return (nil :: any) :: Module
