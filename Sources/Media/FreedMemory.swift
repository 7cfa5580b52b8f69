import CPictures

/// Gives the system back what making a picture has freed. It may take milliseconds.
package func returnFreedMemory() { pond_return_freed_memory() }
